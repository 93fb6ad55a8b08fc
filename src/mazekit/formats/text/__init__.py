"""From text to a maze. Structure decides, and sentences are never interpreted.

| module | what it gives |
|---|---|
| `lines` | numbered lines, without colour codes and the like |
| `fast_path` | the cells at once, if the file is laid out as mazekit saves one |
| `reader` | the steps below, in order |
| `literals` | the 2-D literals of a program |
| `similarity`, `rows`, `locate` | the blocks of lines that are alike |
| `choice` | the block that is the maze |
| `header`, `statements` | the size, the ends and the key, from the lines around it |
| `splitting` | the cells of each line |
| `spreadsheet`, `margins`, `frame` | each rectangle that those cells may make |
"""
