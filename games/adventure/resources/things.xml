<!-- What is carried, opened and lit. -->
<definitions>
  <item Name="Potion" label="Healing draught" about="It tastes of seaweed, and it works." icon="potion" heals="80"/>
  <item Name="Ember" label="The Ember" about="It has burned for a thousand years." icon="ember"/>
  <piece Name="Potion" Extends="Pickup" model="Potion"/>
  <piece Name="Ember" Extends="Pickup" model="Ember"/>
  <!-- It comes back, so that a friend can have one too. -->
  <piece Name="BronzeAxe" Extends="Pickup" model="Axe" gives="Axe" returns="4"/>

  <piece Name="AxeChest" Extends="Chest" holds="BronzeAxe" text="This is the Keeper's." playtest="false"/>
  <piece Name="Stash" Extends="Chest" holds="Potion, Potion, Gem" text="It has a trick lock." playtest="false"/>
  <piece Name="HallGate" Extends="Door" model="Grate" seconds="1.2"/>
  <piece Name="CisternGate" Extends="HallGate"/>
  <piece Name="CourtGate" Extends="HallGate"/>
  <piece Name="SeaGate" Extends="HallGate"/>
  <piece Name="Bowl" model="Bowl" script="Bowl" climbable="false"/>

  <light Name="Torch" color="#ffdcb4" strength="12" flicker="0.3" shadows="false" range="14"/>
  <light Name="Brazier" color="#ffb878" strength="22" flicker="0.3" shadows="false" range="20"/>
  <light Name="Glimmer" color="#70e0ff" strength="22" shadows="false" range="20"/>
  <light Name="Lamplight" color="#ffc070" strength="900" shadows="false" range="90"/>
  <atmosphere Name="Temple" ambient="1.5" ambient_color="#a8e0ff" exposure="0.4" fog="140" fog_color="#0c101c" reverb="0.5" blend="1"/>

  <particleSystem ID="torch" rate="20" life="0.6" speed="0.4" spread="20" radius="0.06" force="0, 2.4, 0" drag="1"
    size="0.34" end_size="0.05" color="#ffc83c" end_color="#f04000" opacity="0.85" glow="1.5" spin="120"/>
  <particleSystem ID="bowl" Extends="torch" scale="2.4"/>
  <particleSystem ID="falls" rate="45" life="2.6" speed="1" direction="0, -1, 0" radius="1" force="0, -8, 0" size="0.25"
    end_size="0.7" stretch="4" color="#f0fcff" opacity="0.55" texture="dot"/>
  <sound Name="bell" file="pickup" pitch="0.35" range="0"/>
</definitions>
