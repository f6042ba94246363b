{{ compared(ref('probe_pairs')) }}
