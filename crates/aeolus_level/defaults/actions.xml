<!-- The built-in actions. One with a `when` takes its keys and buttons from those that have none, so E boards the
     helicopter and then turns it, and F leaves it. One for fighting also takes them from those for walking. -->
<definitions>
  <action Name="move_forward"><key>W</key></action>
  <action Name="move_back"><key>S</key></action>
  <action Name="move_left"><key>A</key></action>
  <action Name="move_right"><key>D</key></action>
  <action Name="look_up"><key>ArrowUp</key></action>
  <action Name="look_down"><key>ArrowDown</key></action>
  <action Name="look_left"><key>ArrowLeft</key></action>
  <action Name="look_right"><key>ArrowRight</key></action>

  <action Name="fire"><key>MouseLeft</key><button>RT</button></action>
  <action Name="use"><key>E, F</key><button>X</button></action>
  <action Name="next_weapon"><key>Tab, WheelDown</key><button>RB, Y</button></action>
  <action Name="previous_weapon"><key>WheelUp</key><button>LB, Up</button></action>
  <action Name="flare"><key>R</key><button>B, Left</button></action>
  <action Name="skip"><key>Enter</key><button>Down</button></action>

  <action Name="jump"><key>Space</key><button>A</button><when>walking</when></action>
  <action Name="sprint"><key>Shift</key><button>LS</button><when>walking</when></action>
  <action Name="crouch"><key>C, ControlLeft</key><button>B</button><when>walking</when></action>
  <action Name="cover"><key>Q</key><button>Y</button><when>walking</when></action>
  <action Name="aim"><key>MouseRight</key><button>LT</button><when>walking</when></action>
  <action Name="recenter"><key>Z, MouseMiddle</key><button>RS</button><when>walking</when></action>
  <action Name="shoulder"><key>X</key><button>Right</button><when>walking</when></action>

  <action Name="heavy"><key>R</key><button>RB</button><when>fighting</when></action>
  <action Name="dodge"><key>C</key><button>B</button><when>fighting</when></action>
  <action Name="lock_on"><key>MouseMiddle, Z</key><button>RS</button><when>fighting</when></action>

  <action Name="throttle_up"><key>Space</key><button>RB</button><when>flying</when></action>
  <action Name="throttle_down"><key>Shift, C</key><button>LB</button><when>flying</when></action>
  <action Name="yaw_left"><key>Q</key><when>flying</when></action>
  <action Name="yaw_right"><key>E</key><when>flying</when></action>
</definitions>
