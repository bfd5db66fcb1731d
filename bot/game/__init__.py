"""What people do. One use case is one transaction, one journal entry and one step of undo. No Discord."""
