"""What the leader does: call letters, keep time, judge slips, and lay the best word."""
