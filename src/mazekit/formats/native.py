from mazekit.formats.json_format import MAX_BYTES as MAX_BYTES
from mazekit.formats.json_format import read as read
from mazekit.formats.json_format import write as write
