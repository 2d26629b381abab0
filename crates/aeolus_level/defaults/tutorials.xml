<!-- The built-in lessons. Each line is spoken from the file under voice/ that is named after its words. -->
<definitions>
  <tutorial Name="Walk">
    <step do="move" hint="Keep going for a few steps.">Move around.</step>
    <step do="look" hint="Turn the camera a little further.">Now look around you.</step>
    <step do="jump" hint="Press the button on the screen.">Jump.</step>
    <step do="sprint" hint="Keep moving while you press it.">Sprint to go faster.</step>
    <step do="crouch" hint="Hold the button down.">Crouch to move quietly.</step>
  </tutorial>

  <tutorial Name="Cover">
    <step do="cover" hint="Get close to a wall, until you see the mark.">Take cover behind a low wall.</step>
    <step do="slide" hint="Take cover, then move left or right.">Move along the wall.</step>
    <step do="peek" hint="Take cover, then hold the button down.">Aim to look over it.</step>
    <step do="vault" hint="Take cover behind a low wall first.">Vault over the wall.</step>
  </tutorial>

  <tutorial Name="Climb">
    <step do="mantle" hint="Move toward a wall, and jump.">Climb on to something.</step>
    <step do="hang" hint="Move toward a higher wall, and jump.">Jump to catch a high ledge.</step>
    <step do="shimmy" hint="Catch a ledge, then move left or right.">Move along the ledge.</step>
    <step do="let_go" hint="Catch a ledge first.">Let go.</step>
    <step do="pull_up" hint="Catch a ledge first.">Catch it again, and pull up.</step>
    <step do="lower" hint="Crouch, and move to the edge.">Creep off the edge to hang from it.</step>
  </tutorial>

  <tutorial Name="Swim">
    <step do="swim" hint="Go in where it is deep.">Swim.</step>
    <step do="dive" hint="Hold the button down.">Dive under the water.</step>
    <step do="surface" hint="Hold the button down.">Come up for air.</step>
    <step do="mantle" hint="Find a place where the bank is low.">Swim to the bank to climb out.</step>
  </tutorial>

  <tutorial Name="Shoot">
    <step do="aim" hint="Hold the button down.">Raise your weapon.</step>
    <step do="fire" hint="Press the button on the screen.">Fire.</step>
    <step do="hit" hint="Aim until the circle turns red, then fire.">Now hit a target.</step>
    <step do="next_weapon" hint="Press the button on the screen.">Switch to another weapon.</step>
  </tutorial>

  <tutorial Name="Fight">
    <step do="attack" amount="3" hint="Press the button on the screen.">Strike three times.</step>
    <step do="heavy" hint="Press the button on the screen.">A heavy blow breaks a block.</step>
    <step do="dodge" hint="Press the button on the screen.">Dodge out of the way.</step>
    <step do="lock_on" hint="Press the button on the screen.">Lock on to an enemy.</step>
    <step do="block" hint="Hold the button down.">Raise your guard.</step>
    <step do="parry" hint="Press it just before the blow lands.">Now parry a blow.</step>
  </tutorial>

  <tutorial Name="Fly">
    <step do="board" hint="Walk right up to it.">Get into the helicopter.</step>
    <step do="climb" hint="Hold the button down.">Take off and climb. Let go to hover.</step>
    <step do="fly" hint="Keep going. Let go to stop.">Fly forward.</step>
    <step do="turn" hint="Keep turning.">Turn around.</step>
    <step do="fire" hint="Press the button on the screen.">You can fire while you fly.</step>
    <step do="land" hint="Find level ground, and keep sinking.">Now sink, and land.</step>
  </tutorial>
</definitions>
