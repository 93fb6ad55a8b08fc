from mazekit.drawing.endpoints import endpoints

termini = endpoints
