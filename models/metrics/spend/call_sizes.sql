{{ measured('call_size_measures') }}
