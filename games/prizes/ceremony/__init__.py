"""The giving of prizes on the big screen, which the host steps through from her phone."""
