# yaml-language-server: $schema=spec.schema.json
version: 1
extends: [beyond-normalization.yaml, beyond-ranking.yaml]
title: "Beyond the papers: better methods, and the questions that the papers leave open"
about: >-
  Methods for normalizing mentions and ranking terms that pass those of the two papers, with ablations and intervals.
  Their settings were chosen by cross-validation on training data. Normalization is scored on dev sets,
  and those scores are not comparable with published scores on test sets.
