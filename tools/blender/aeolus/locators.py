"""Everything that the Add menu offers."""

from dataclasses import dataclass, field

Sides = tuple[float, float, float]


@dataclass(frozen=True)
class Locator:
    label: str
    kind: str
    id: str
    tip: str
    shape: str = "PLAIN_AXES"
    """An empty's display type, or `CAMERA` for a real one."""
    size_m: float = 0.5
    box_m: Sides | None = None
    """The sides of a volume."""
    asks_id: bool = False
    """Whether `id` is only a suggestion."""
    properties: dict[str, float | bool | None] = field(default_factory=dict)
    """Those that it starts with. None is the property's default."""

    @property
    def key(self) -> str:
        return self.kind if self.asks_id else f"{self.kind}_{self.id}"


def _volume(label: str, kind: str, id: str, tip: str, box_m: Sides = (4, 4, 3), asks_id: bool = False) -> Locator:
    return Locator(label, kind, id, tip, box_m=box_m, asks_id=asks_id)


def _piece(id: str, tip: str, shape: str = "SPHERE", size_m: float = 0.3, needs: str = "") -> Locator:
    return Locator(id, "Piece", id, tip, shape, size_m, properties={needs: None} if needs else {})


def _goal(id: str, tip: str, needs: str) -> Locator:
    return Locator(id, "Objective", id, tip, "SPHERE", properties={needs: None})


GROUPS: dict[str, tuple[Locator, ...]] = {
    "Player": (
        Locator("Player", "Character", "Player", "Where a player starts, on foot", "SINGLE_ARROW", 1.8),
        Locator("Helicopter", "Helicopter", "Player", "The player's helicopter", "SPHERE", 4),
        _volume("Checkpoint", "Checkpoint", "Save", "A volume that saves the game", asks_id=True),
    ),
    "Enemies": (
        Locator("Guard", "Character", "Guard", "Keeps his post or patrols, and fights from cover", "SINGLE_ARROW", 1.8),
        Locator("Stalker", "Character", "Stalker", "Creeps up from behind", "SINGLE_ARROW", 1.8),
        Locator("Brawler", "Character", "Brawler", "Circles, and fights hand to hand", "SINGLE_ARROW", 1.8),
        Locator("Shieldman", "Character", "Shieldman", "A brawler behind a shield", "SINGLE_ARROW", 1.8),
        Locator("Brute", "Character", "Brute", "A boss with a bar and three phases", "SINGLE_ARROW", 2.7),
        _piece("Turret", "Turns to the player and fires in bursts", size_m=0.8),
        _piece("Launcher", "Fires homing missiles at a helicopter in the air", size_m=1.2),
        Locator("Gunship", "Helicopter", "Gunship", "Circles the player and fires", "SPHERE", 4),
        _piece("Spawner", "Sends in a wave of enemies", size_m=1),
        Locator("Other Character", "Character", "", "One that the game defines", "SINGLE_ARROW", 1.8, asks_id=True),
        Locator("Other Helicopter", "Helicopter", "", "One that the game defines", "SPHERE", 4, asks_id=True),
    ),
    "Pieces": (
        _piece("Door", "Opens for whoever comes near, unless it is wired or has a key", "PLAIN_AXES", 1.2),
        _piece("Chest", "Opens when it is used, and gives up the pickups that it holds", size_m=0.5, needs="holds"),
        _piece("Switch", "Fires its wires when the player uses it", "SINGLE_ARROW", 1.2, needs="opens"),
        _piece("Lift", "Goes to and fro, and carries riders", "PLAIN_AXES", 1.5),
        _piece("Ladder", "Stands here, and is climbed on its front", "SINGLE_ARROW", 4, needs="height"),
        _volume("Water", "Piece", "Water", "A volume to wade or swim in, whose top is the surface", (8, 8, 3)),
        _piece("Barrel", "Explodes when it is shot", size_m=0.4),
        _piece("Health", "Heals the player"),
        _piece("Ammo", "Fills the player's weapons"),
        _piece("Key", "Opens a door that names it"),
        _piece("Gem", "Something to collect"),
        _piece("Pickup", "Gives health, ammunition or a weapon", needs="gives"),
        Locator("Other Piece", "Piece", "", "One that the game defines", "SPHERE", asks_id=True),
        Locator("Scenery", "Scenery", "", "An instance of a mesh file in resources", asks_id=True),
    ),
    "Objectives": (
        _volume("Reach", "Objective", "Reach", "Done when the player is in this volume"),
        _goal("Destroy", "Done when its targets are destroyed", needs="target"),
        _goal("Collect", "Done when its targets are picked up", needs="target"),
        _goal("Survive", "Done when the time is up", needs="seconds"),
        _goal("Deathmatch", "A match in which each kill scores", needs="score"),
        _goal("LastStanding", "A match of rounds, each won by the last team alive", needs="rounds"),
        _volume("Hold", "Objective", "Hold", "A match in which a team scores while it is alone in this volume"),
        Locator("Other Objective", "Objective", "", "One that the game defines", box_m=(4, 4, 3), asks_id=True),
    ),
    "Tutorials": (
        _volume("Walk", "Tutorial", "Walk", "Teaches moving and looking"),
        _volume("Cover", "Tutorial", "Cover", "Teaches cover"),
        _volume("Climb", "Tutorial", "Climb", "Teaches ledges"),
        _volume("Swim", "Tutorial", "Swim", "Teaches swimming and diving"),
        _volume("Shoot", "Tutorial", "Shoot", "Teaches aiming and firing"),
        _volume("Fight", "Tutorial", "Fight", "Teaches a melee weapon"),
        _volume("Fly", "Tutorial", "Fly", "Teaches the helicopter"),
        _volume("Other Tutorial", "Tutorial", "", "One that the game defines", asks_id=True),
    ),
    "Triggers": (
        _volume("Trigger", "Trigger", "Gate", "A volume that fires its wires, or runs its id's script", asks_id=True),
        _volume("Exit", "Trigger", "Exit", "Wins the game or leads on, once the objectives are done"),
        _volume("Kill", "Trigger", "Kill", "Destroys whatever enters it", (4, 4, 1)),
    ),
    "Cameras": (
        Locator("Camera", "Camera", "Side", "A fixed camera, or with a rail a dolly", "CAMERA", 1, asks_id=True),
        Locator("Main Camera", "Camera", "MainCamera", "The camera that is live when no other is", "CAMERA", 1),
        _volume("Zone", "Zone", "Side", "Where the camera of this id takes over", (8, 8, 4), asks_id=True),
        Locator("Rail Point", "Rail", "Side", "The next point of a camera's rail", "SPHERE", 0.2, asks_id=True),
        Locator("Target", "Target", "View", "Draws the camera", "SPHERE", asks_id=True, properties={"weight": 0.5}),
    ),
    "Effects": (
        Locator("Particles", "Particle", "fire", "Throws particles along its arrow", "SINGLE_ARROW", 1, asks_id=True),
        Locator(
            "Atmosphere",
            "Atmosphere",
            "Cave",
            "A volume with its own ambient light, fog, exposure and echo",
            box_m=(8, 8, 4),
            asks_id=True,
            properties={"ambient": 0.2, "reverb": 0.5},
        ),
        Locator("Sound", "Sound", "water", "Plays a sound", "SPHERE", asks_id=True),
    ),
    "Places": (
        Locator("Path Point", "Path", "Round", "The next point of a patrol or a lift", "SPHERE", 0.2, asks_id=True),
        Locator("Marker", "Marker", "Spot", "A named place for scripts", asks_id=True),
        Locator(
            "Drop", "Marker", "Drop", "A volume in which falls are meant", box_m=(4, 4, 3), properties={"drop": True}
        ),
    ),
}

BY_KEY = {locator.key: locator for group in GROUPS.values() for locator in group}

BUILT_IN_IDS = {
    "Particle": (
        "smoke fire sparks flare laser explosion muzzle_flash rotor_dust impact debris dust trail exhaust bubbles"
    ),
    "Sound": "fire water wind hum pickup alarm rotor music",
}
