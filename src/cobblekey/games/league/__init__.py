"""CODR League: two teams or three solve face-up Action Cards from their hands."""
