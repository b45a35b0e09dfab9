"""Each pupil's misreadings: the evidence, the teacher's report, and the practice."""
