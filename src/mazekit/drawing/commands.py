from mazekit.drawing.path_commands import commands as commands
