"""Designing a trial: a comparison of policies, judged by power and error as well as by reward."""
