from mazekit.formats.schema import from_document as from_document
from mazekit.formats.schema import to_document as to_document
