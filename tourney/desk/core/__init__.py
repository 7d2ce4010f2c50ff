"""What every use case builds on: the desk, its transactions and its receipts."""
