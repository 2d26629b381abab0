<!-- Short lessons, each where it is first needed. They have the words of the built-in ones, and so their voices. -->
<definitions>
  <tutorial Name="Steps">
    <step do="move" hint="Keep going for a few steps.">Move around.</step>
  </tutorial>

  <tutorial Name="Ledges">
    <step do="mantle" hint="Move toward a wall, and jump.">Climb on to something.</step>
    <step do="hang" hint="Move toward a higher wall, and jump.">Jump to catch a high ledge.</step>
  </tutorial>

  <tutorial Name="Swordplay">
    <step do="attack" amount="3" hint="Press the button on the screen.">Strike three times.</step>
    <step do="heavy" hint="Press the button on the screen.">A heavy blow breaks a block.</step>
  </tutorial>

  <tutorial Name="Footwork">
    <step do="dodge" hint="Press the button on the screen.">Dodge out of the way.</step>
  </tutorial>

  <tutorial Name="Strokes">
    <step do="swim" hint="Go in where it is deep.">Swim.</step>
  </tutorial>
</definitions>
