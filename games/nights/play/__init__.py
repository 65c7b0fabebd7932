"""What happens during a round: taps and bells."""
