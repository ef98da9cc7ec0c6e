"""Fine-tuning of the encoder that links words and judges readings."""
