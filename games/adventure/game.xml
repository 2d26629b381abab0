<game version="1">
  <title>The Last Ember</title>
  <id>aeolus.adventure</id>
  <players>2</players>
  <level>cliff</level>
  <theme accent="#5cecdc" panel="#14262e"/>
  <player weapons="Sword" climbs="true" health="150"/>
  <camera distance="5.5"/>

  <!-- The last objectives of the cliff and the ferry. With no level to lead to, either wins the game. -->
  <objective Name="Summon" Extends="Destroy" level="ferry"/>
  <objective Name="Ashore" Extends="Destroy" level="ruin"/>

  <level cover="false"/>
  <level Name="cliff" music="music" difficulty="easy" sky="#2478dc" horizon="#cde8f4" ground="#c9b79a" fog="1700"
    sun="3.1" sun_color="#fff0d6" sun_height="42" sun_heading="-38" ambient="1.1"/>
  <level Name="ferry" music="music" sky="#3a6cc0" horizon="#ffd2a0" ground="#c09a78" fog="1400"
    sun="3.3" sun_color="#ffcf94" sun_height="26" sun_heading="70" ambient="1.05"/>
  <level Name="ruin" sky="#161c4e" horizon="#c8707a" ground="#3c3a58" fog="1100" fog_color="#7a5478"
    sun="1.1" sun_color="#a8bcff" sun_height="42" sun_heading="-30" ambient="1.1"/>
</game>
