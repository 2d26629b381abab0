<!-- Generated. -->
<!-- The built-in particle systems. A game's own of the same ID replaces these values one by one. -->
<definitions>
  <particleSystem ID="smoke" rate="9" life="4.5" speed="1.2" spread="15" radius="0.2" force="0.25, 0.5, 0.1" drag="0.5"
    size="0.7" end_size="3" color="#4a4642" end_color="#8d8a86" opacity="0.55"/>

  <particleSystem ID="fire" rate="70" life="0.9" speed="0.9" spread="20" radius="0.3" force="0, 4.5, 0" drag="1"
    size="0.7" end_size="0.1" color="#ffc83c" end_color="#f04000" opacity="0.6" glow="1.25" spin="120" light="6"
    with="fire_smoke, embers" sound="fire"/>
  <particleSystem ID="fire_smoke" Extends="smoke" rate="5" life="3" speed="1.8" size="0.4" end_size="1.7" opacity="0.3"/>
  <particleSystem ID="embers" rate="8" life="1.8" speed="2" spread="35" radius="0.3" force="0.3, 1, 0" drag="0.8"
    size="0.07" end_size="0.03" color="#ffd050" end_color="#ff7010" glow="2" texture="dot"/>

  <particleSystem ID="sparks" rate="70" life="0.8" speed="6" spread="50" force="0, -9.8, 0" drag="0.8"
    size="0.05" end_size="0.02" stretch="7" color="#fff090" end_color="#ff9010" glow="2.2" texture="dot" light="1"/>

  <particleSystem ID="flare" rate="30" life="0.12" speed="0" size="1.6" end_size="0.9" color="#ffd8a0" glow="3"
    texture="star" attached="true" light="25" with="flare_sparks, trail"/>
  <particleSystem ID="flare_sparks" Extends="sparks" rate="45" spread="180" speed="4" force="0, -3, 0" size="0.09" light="0"/>

  <particleSystem ID="laser" rate="90" life="0.35" speed="5" spread="70" force="0, -4, 0" drag="2"
    size="0.07" end_size="0.02" stretch="5" color="#ff9090" end_color="#ff1030" glow="1.6" texture="dot" light="3"
    with="laser_glow"/>
  <particleSystem ID="laser_glow" rate="40" life="0.08" speed="0" size="0.55" color="#ff3050" glow="1.8" texture="star"
    attached="true"/>

  <particleSystem ID="muzzle_flash" burst="3" period="0.5" life="0.08" speed="3" spread="5" size="0.6" end_size="0.35"
    color="#fff080" end_color="#ffb020" glow="2" texture="star" attached="true" light="5" with="muzzle_smoke"/>
  <particleSystem ID="muzzle_smoke" burst="2" life="0.5" speed="2.5" drag="4" force="0, 1.5, 0" size="0.15" end_size="0.55"
    color="#c8c4c0" opacity="0.25"/>

  <particleSystem ID="impact" burst="9" period="0.5" life="0.35" speed="8" spread="65" force="0, -12, 0" drag="2"
    size="0.05" end_size="0.02" stretch="7" color="#fff090" end_color="#ff9010" glow="2.2" texture="dot"
    with="impact_dust" sound="impact"/>
  <particleSystem ID="blow" burst="12" period="0.5" life="0.25" speed="6" spread="70" force="0, -8, 0" drag="4"
    size="0.05" end_size="0.02" stretch="6" color="#fff4d8" end_color="#ff7030" glow="2" texture="dot" sound="blow"/>
  <particleSystem ID="clash" Extends="blow" burst="22" life="0.4" speed="8" spread="100" color="#e8f4ff" end_color="#ffc060" sound="none"/>
  <particleSystem ID="impact_dust" burst="4" life="0.7" speed="2.5" spread="35" drag="4" size="0.25" end_size="0.9"
    color="#b8ac9c" opacity="0.55"/>

  <!-- As for a blast of 5 m; others are scaled. -->
  <particleSystem ID="explosion" burst="34" period="3" life="0.75" speed="15" spread="180" radius="0.5" force="0, 9, 0"
    drag="5.5" size="1.9" end_size="2.8" color="#ffdc50" end_color="#c03800" opacity="0.85" glow="1.35" spin="90" light="150"
    with="explosion_smoke, explosion_sparks, debris" sound="explosion"/>
  <particleSystem ID="explosion_smoke" burst="22" life="2.6" speed="11" spread="110" radius="0.8" force="0.5, 4, 0" drag="3.2"
    size="1.8" end_size="4.5" color="#2c2622" end_color="#6e6a66" opacity="0.7"/>
  <particleSystem ID="explosion_sparks" Extends="sparks" rate="0" burst="50" life="1.1" speed="26" spread="120" drag="1.8"
    size="0.13" end_size="0.05" light="0"/>
  <particleSystem ID="debris" burst="18" life="1.1" speed="9" spread="75" radius="0.4" force="0, -14, 0" drag="0.4"
    size="0.3" end_size="0.2" color="#4c4036" spin="600" texture="shard"/>

  <particleSystem ID="trail" rate="60" life="1.3" speed="0.5" spread="180" force="0, 0.5, 0" drag="1" size="0.45" end_size="1.6"
    color="#e8e4e0" end_color="#a8a4a0" opacity="0.5"/>
  <particleSystem ID="exhaust" rate="60" life="0.09" speed="9" spread="6" size="0.6" end_size="0.2" color="#ffd080"
    end_color="#ff8010" glow="2" attached="true" light="8" with="trail" sound="thrust"/>

  <particleSystem ID="rotor_dust" rate="55" life="1.4" speed="12" hollow="80" spread="88" radius="0.4" force="0, 1, 0" drag="1.4"
    size="0.8" end_size="3.4" color="#cdbb9e" opacity="0.3"/>
  <particleSystem ID="dust" burst="10" life="0.6" speed="3.2" hollow="70" spread="88" radius="0.1" drag="4" size="0.25"
    end_size="0.8" color="#cdbb9e" opacity="0.45"/>
  <particleSystem ID="splash" burst="46" life="0.75" speed="5" spread="32" radius="0.35" force="0, -13, 0" drag="0.6"
    size="0.16" end_size="0.07" color="#eef6fa" opacity="0.85" with="spray"/>
  <particleSystem ID="spray" burst="12" life="0.6" speed="2.6" hollow="45" spread="80" radius="0.2" drag="3.5" size="0.35"
    end_size="0.9" color="#eef6fa" opacity="0.4"/>
  <particleSystem ID="wake" rate="45" life="0.5" speed="1.5" hollow="30" spread="80" radius="0.35" force="0, -6, 0" drag="1"
    size="0.12" end_size="0.2" color="#eef6fa" opacity="0.5"/>
  <particleSystem ID="bubbles" rate="9" life="0.55" speed="0.8" spread="25" radius="0.08" force="0, 1, 0" size="0.04"
    end_size="0.08" color="#dff4ff" opacity="0.7"/>

  <particleSystem ID="flares" Extends="flare"/>
  <particleSystem ID="lasers" Extends="laser"/>
  <particleSystem ID="spark" Extends="sparks"/>
  <particleSystem ID="explosions" Extends="explosion"/>
  <particleSystem ID="muzzleflash" Extends="muzzle_flash"/>
  <particleSystem ID="rotordust" Extends="rotor_dust"/>
</definitions>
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
