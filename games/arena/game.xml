<game version="1">
  <title>Arena</title>
  <id>aeolus.arena</id>
  <players>4</players>
  <level>market</level>
  <theme accent="#ffc94a" panel="#14203a"/>

  <player weapons="Sword, Pistol" climbs="true"/>
  <!-- It runs dry before it kills, so a fight ends with swords. -->
  <weapon Name="Pistol" Extends="Gun" damage="9" rate="4" ammo="8" recharge="1.1" spread="1"/>
  <weapon Name="Scattergun" Extends="Gun" damage="8" count="8" spread="6" rate="1.1" range="22" ammo="4" recharge="0" automatic="false"/>

  <objective Name="Deathmatch" fill="4" seconds="240"/>
  <objective Name="Hold" fill="4" seconds="240"/>

  <level Name="market" sky="#1f74dc" horizon="#c4e4f4" ground="#c9b79a" fog="1700"
    sun="3.1" sun_color="#fff0d6" sun_height="48" sun_heading="-52" ambient="1.15"/>
  <level Name="bastion" sky="#33397a" horizon="#f79a6e" ground="#6a5a78" fog="1300" fog_color="#d98a7c"
    sun="2.6" sun_color="#ffa870" sun_height="17" sun_heading="-65" ambient="1"/>
  <light Name="Brazier" color="#ffb878" strength="7" flicker="0.3" shadows="false"/>
</game>
