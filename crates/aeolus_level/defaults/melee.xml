<!-- The built-in melee weapons. One of a game's own starts from the Sword's values, and has its attacks unless it lists any. -->
<definitions>
  <weapon Name="Sword" type="melee" damage="20" impulse="120" color="#d8ecff" rumble="0.45" model="Sword" sound="swing" impact="blow">
    <attack Name="Light1" on="light" style="slash" next="Light2"/>
    <attack Name="Light2" style="backslash" next="Light3"/>
    <attack Name="Light3" style="thrust" power="1.75" knock_back="1"/>
    <attack Name="Heavy" on="heavy" style="chop" power="2.5" wind_up="0.5" recovery="0.45" knock_back="1.2" cost="35" breaks_block="true"/>
    <attack Name="Whirl" on="charged" style="spin" power="2" active="0.25" recovery="0.4" arc="360" lunge="0" knock_back="1.5"
      cost="40" breaks_block="true" knock_down="true"/>
    <attack Name="Rush" on="running" style="thrust" power="1.5" wind_up="0.2" lunge="4" knock_back="1" next="Light2"/>
    <attack Name="Plunge" on="air" style="chop" power="1.5" active="0.2" recovery="0.2" knock_down="true"/>
  </weapon>

  <weapon Name="Fists" type="melee" damage="10" impulse="80" color="black" rumble="0.3" model="none"
    wind_up="0.1" active="0.08" recovery="0.22" reach="1.3" arc="90" cost="8">
    <attack Name="Jab" on="light" style="punch" next="Hook"/>
    <attack Name="Hook" style="hook" next="Finisher"/>
    <attack Name="Finisher" style="kick" power="1.8" wind_up="0.2" reach="1.5" knock_back="1"/>
    <attack Name="Kick" on="heavy" style="kick" power="2.5" wind_up="0.4" recovery="0.4" reach="1.5" knock_back="2" cost="25" breaks_block="true"/>
  </weapon>

  <!-- Enemies' wind-ups are long enough to read. -->
  <weapon Name="Cudgel" type="melee" damage="12" model="Cudgel" color="#ff9060" wind_up="0.6" recovery="0.6" reach="1.8" arc="100" lunge="2">
    <attack Name="Swing" on="light" style="slash" next="Backswing"/>
    <attack Name="Backswing" style="backslash" wind_up="0.5"/>
  </weapon>

  <weapon Name="Cudgel And Shield" Extends="Cudgel" shield="Shield" block_arc="150">
    <attack Name="Bash" on="heavy" style="kick" wind_up="0.8" reach="1.5" knock_back="1.5" breaks_block="true"/>
  </weapon>

  <weapon Name="Maul" type="melee" damage="22" impulse="600" model="Maul" color="#ff6040" rumble="0.9" block_arc="0"
    wind_up="0.8" active="0.15" recovery="0.8" reach="3" arc="140" lunge="2" knock_back="1.5">
    <attack Name="Sweep" on="light" style="slash" next="Backsweep"/>
    <attack Name="Backsweep" style="backslash" wind_up="0.6"/>
    <attack Name="Smash" on="heavy" style="chop" power="1.5" wind_up="1" recovery="1.1" arc="60" breaks_block="true" knock_down="true"/>
    <attack Name="Charge" on="running" style="thrust" wind_up="0.9" lunge="6" arc="70" knock_back="2.5" breaks_block="true"/>
    <attack Name="Whirl" on="charged" style="spin" power="1.3" wind_up="1.1" active="0.3" recovery="1.3" arc="360" lunge="0"
      unblockable="true" knock_down="true"/>
  </weapon>
</definitions>
