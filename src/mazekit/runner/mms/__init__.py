"""Standing in for the mms micromouse simulator."""
