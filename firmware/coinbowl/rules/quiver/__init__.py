"""The quiver: arrows as coins, five ways to recover them, and six perks."""
