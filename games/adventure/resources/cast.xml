<!-- Who the player meets and fights. Each has the model of its own name, unless it names another. -->
<definitions>
  <character Name="Bystander" script="Bystander" team="player" lock="false" weapons="none" mass="5000"/>
  <character Name="Fisher" Extends="Bystander"/>
  <character Name="Keeper" Extends="Bystander"/>
  <character Name="Ferryman" Extends="Bystander"/>
  <character Name="Deserter" Extends="Bystander"/>

  <character Name="Wrecker" Extends="Brawler" model="Wrecker" health="70" strength="4" sight="13" hearing="0.6"/>
  <character Name="Lookout" Extends="Wrecker" health="100" strength="3" sight="8" blocks="0"/>
  <character Name="ShieldBearer" Extends="Shieldman" model="ShieldBearer" strength="4" sight="13" hearing="0.6"/>
  <character Name="Chief" Extends="Brute" model="Chief" health="300" strength="4" label="The wreckers' chief"/>
  <character Name="Colossus" Extends="Brute" model="Colossus" label="The Colossus" health="1100" weapons="Hammer"
    height="8.1" width="2.4" mass="9000" speed="4" poise="320" sight="14" hearing="0" radius="4" range="40"/>

  <weapon Name="Hammer" Extends="Maul" model="Hammer" damage="22" reach="5" wind_up="1" recovery="1.1" knock_back="2.5"/>
  <weapon Name="Axe" type="melee" model="Axe" damage="30" wind_up="0.2" reach="2.2" color="#ffd070"/>

  <piece Name="FirstWave" Extends="Spawner" every="0.5" most="4"/>
  <piece Name="SecondWave" Extends="FirstWave"/>
  <piece Name="LastWave" Extends="Spawner"/>
  <piece Name="Ambush" Extends="Spawner" every="0.5" range="0"/>
</definitions>
