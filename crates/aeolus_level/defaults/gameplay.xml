<!-- The built-in enemies, pieces and objectives. Their scripts are under scripts/. -->
<definitions>
  <character Name="Guard" script="Guard" health="100" team="enemy" weapons="Rifle" strength="5" speed="4"
    sight="30" view="120" hearing="1" notice="1.2" call="25" pull="0.5" pause="2" looks_round="true"/>
  <character Name="Stalker" script="Stalker" health="50" team="enemy" strength="5" speed="5.5"
    sight="25" hearing="1" pull="0.6"/>
  <character Name="Brawler" script="Brawler" health="60" team="enemy" weapons="Cudgel" strength="5" speed="4"
    sight="25" view="360" hearing="1" call="15" pull="0.6" poise="45" parries="false" blocks="0.3"/>
  <character Name="Shieldman" Extends="Brawler" health="80" weapons="Cudgel And Shield" speed="3.2" blocks="1"/>
  <character Name="Brute" Extends="Brawler" script="Brute" health="600" weapons="Maul" speed="3.5"
    height="2.7" width="1.1" mass="400" poise="160" blocks="0" pull="1" label="Brute"/>
  <helicopter Name="Gunship" script="Gunship" health="400" team="enemy" weapons="Cannon, Flares" strength="5" speed="14"
    sight="90" view="360" pull="0.6" range="70" radius="4"/>

  <piece Name="Turret" script="Turret" model="Turret" health="120" team="enemy" explodes="true" weapons="Rifle" strength="5"
    sight="35" view="140" turn="90" burst="1.4" pause="1.2" pull="0.4"/>
  <piece Name="Launcher" Extends="Turret" model="Battery" health="150" weapons="Seekers"
    sight="150" view="360" burst="0.2" pause="6" air_only="true"/>

  <piece Name="Door" script="Door" model="Door" autoplay="false"/>
  <piece Name="Chest" script="Chest" model="Chest" autoplay="false" swing="105"/>
  <piece Name="Switch" script="Switch" model="Switch"/>
  <piece Name="Lift" script="Lift" model="Lift"/>
  <piece Name="Ladder" acts_as="ladder" collide="false"/>
  <piece Name="Water" acts_as="water" collide="false"/>
  <piece Name="Spawner" script="Spawner" spawns="Guard"/>
  <piece Name="Barrel" model="Barrel" mass="40" health="20" explodes="Fuel"/>
  <piece Name="Pickup" script="Pickup" model="Gem" collide="false" essential="true"/>
  <piece Name="Gem" Extends="Pickup"/>
  <piece Name="Key" Extends="Pickup" model="Key"/>
  <item Name="Gem" label="Gem"/>
  <item Name="Key" label="Key"/>
  <piece Name="Health" Extends="Pickup" model="Health" gives="health"/>
  <piece Name="Ammo" Extends="Pickup" model="Ammo" gives="ammo"/>

  <trigger Name="Kill" script="Kill"/>
  <trigger Name="Exit" script="Exit"/>

  <objective Name="Reach" goal="reach" pull="0.25"/>
  <objective Name="Destroy" goal="destroy" pull="0.25"/>
  <objective Name="Collect" goal="collect" pull="0.25"/>
  <objective Name="Survive" goal="survive" seconds="30"/>
  <objective Name="Deathmatch" script="Match" goal="kills" score="10" seconds="300"/>
  <objective Name="LastStanding" script="Match" goal="last_standing" rounds="3" seconds="90"/>
  <objective Name="Hold" script="Match" goal="hold" score="45" seconds="300" pull="0.25"/>

  <weapon Name="Rifle" type="gun" damage="5" rate="6" spread="1.5" range="120" color="#ff9060"/>
  <weapon Name="Cannon" Extends="Rifle" damage="4" spread="2" range="200"/>
  <weapon Name="Fuel" Extends="Rockets" damage="200"/>
  <weapon Name="Seekers" type="missile" damage="70" speed="38" recharge="1"/>
</definitions>
