"""The trellis algorithms that the HMM and the CRF share."""
