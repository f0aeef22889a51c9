"""The Business page: turnover, GGR, rounds and RTP, in one currency."""
