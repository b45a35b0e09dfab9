# The checks are run.py's, so their versions come from constraints.txt and package.json.
default_install_hook_types: [pre-commit, pre-push]
repos:
  - repo: local
    hooks:
      - id: lint
        name: linters and type checkers
        entry: python run.py lint
        language: python
        pass_filenames: false
        always_run: true
        stages: [pre-commit]
      - id: check
        name: linters, type checkers and quick tests
        entry: python run.py check
        language: python
        pass_filenames: false
        always_run: true
        stages: [pre-push]
