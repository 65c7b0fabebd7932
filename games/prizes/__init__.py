"""Awards a finished night's prizes. The site records them, and never pays them out."""
