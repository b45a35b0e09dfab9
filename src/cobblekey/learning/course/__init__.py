"""The course: twelve units of one idea each, with questions and a short match in each."""
