"""The dashboard. It lays out the API's answers, and computes none of its own."""
