<!-- The built-in sounds that differ from the usual. Each file under sounds/ is one too. -->
<definitions>
  <sound Name="footstep" vary="0.08" range="25"/>
  <sound Name="footstep_wood" extends="footstep"/>
  <sound Name="footstep_metal" extends="footstep"/>
  <sound Name="footstep_grass" extends="footstep"/>
  <sound Name="footstep_gravel" extends="footstep"/>
  <sound Name="footstep_water" extends="footstep"/>
  <sound Name="footstep_snow" extends="footstep"/>
  <sound Name="footstep_carpet" extends="footstep"/>
  <sound Name="jump" vary="0.05" range="25"/>
  <sound Name="land" vary="0.05" range="30"/>
  <sound Name="grab" vary="0.08" range="20"/>
  <sound Name="splash" vary="0.08" range="50"/>
  <sound Name="stroke" vary="0.08" range="25"/>
  <sound Name="gun" vary="0.05" range="200"/>
  <sound Name="laser" range="90"/>
  <sound Name="rocket" vary="0.05" range="200"/>
  <sound Name="missile" range="200"/>
  <sound Name="thrust" range="90"/>
  <sound Name="impact" vary="0.15" range="60"/>
  <sound Name="swing" vary="0.1" range="30"/>
  <sound Name="blow" vary="0.1" range="40"/>
  <sound Name="block" vary="0.06" range="50"/>
  <sound Name="parry" range="60"/>
  <sound Name="warning" range="40"/>
  <sound Name="explosion" vary="0.1" range="500"/>
  <sound Name="crash" range="200"/>
  <sound Name="rotor" range="400"/>
  <sound Name="fire" range="20"/>
  <sound Name="hum" range="20"/>
  <sound Name="water" range="30"/>
  <sound Name="wind" range="0"/>
  <sound Name="music" group="music"/>
  <sound Name="win" group="music"/>
  <sound Name="lose" group="music"/>
</definitions>
