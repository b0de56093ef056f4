"""Speed, each figure beside a peer or baseline from the same run."""
