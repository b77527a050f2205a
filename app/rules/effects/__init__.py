"""What a special round can change (S2 to S6). Each effect is one module, with its rule and its words."""

from app.rules.effects.bonus import BONUS
from app.rules.effects.free_step import FREE_STEP
from app.rules.effects.points import POINTS
from app.rules.effects.raid import RAID
from app.rules.effects.strength import STRENGTH

EFFECTS = {each.id: each for each in (STRENGTH, FREE_STEP, RAID, BONUS, POINTS)}
