{{ compared(ref('sample_pairs')) }}
