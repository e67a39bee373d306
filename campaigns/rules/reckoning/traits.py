"""The names that the game is made of."""

ATTRIBUTE_GROUPS = {
    "Physical": ("Strength", "Dexterity", "Stamina"),
    "Social": ("Charisma", "Manipulation", "Composure"),
    "Mental": ("Intelligence", "Wits", "Resolve"),
}
SKILL_GROUPS = {
    "Physical": ("Athletics", "Brawl", "Craft", "Driving", "Firearms", "Larceny", "Melee", "Stealth", "Survival"),
    "Social": (
        "Animal Ken",
        "Etiquette",
        "Insight",
        "Intimidation",
        "Leadership",
        "Performance",
        "Persuasion",
        "Streetwise",
        "Subterfuge",
    ),
    "Mental": (
        "Academics",
        "Awareness",
        "Finance",
        "Investigation",
        "Medicine",
        "Occult",
        "Politics",
        "Science",
        "Technology",
    ),
}
ATTRIBUTES = tuple(name for group in ATTRIBUTE_GROUPS.values() for name in group)
SKILLS = tuple(name for group in SKILL_GROUPS.values() for name in group)

CREED_FIELDS = {
    "Entrepreneurial": "building, inventing, repairing",
    "Faithful": "direct conflict with the supernatural",
    "Inquisitive": "gaining information",
    "Martial": "physical conflict",
    "Underground": "stealth and subterfuge",
}
REDEMPTIONS = {
    "Curiosity": "find out something new about the quarry",
    "Vengeance": "hurt the quarry",
    "Oath": "actively uphold or fulfil the oath",
    "Greed": "take resources from enemies",
    "Pride": "beat the quarry in some challenge",
    "Envy": "ally with the quarry or taste its power",
    "Atonement": "protect someone from the quarry",
}
COMMON_ROLLS = {
    "Dodging": ("Dexterity", "Athletics"),
    "Forensics": ("Intelligence", "Medicine"),
    "Holding breath": ("Stamina", "Resolve"),
    "Noticing clues": ("Wits", "Investigation"),
    "Punching": ("Strength", "Brawl"),
    "Shooting": ("Composure", "Firearms"),
    "Sneaking": ("Dexterity", "Stealth"),
    "Surveillance": ("Resolve", "Awareness"),
}
