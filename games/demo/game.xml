<game version="1">
  <title>Meltemi</title>
  <id>aeolus.meltemi</id>
  <level>harbour</level>
  <theme accent="#ffc94a" panel="#0d2347" music="meltemi"/>
  <player weapons="Gun"/>
  <helicopter weapons="Gun, Missiles, Flares" health="400"/>

  <level Name="harbour" music="meltemi" sky="#1f74dc" horizon="#c4e4f4" ground="#c9b79a" fog="1700"
    sun="3.1" sun_color="#fff0d6" sun_height="40" sun_heading="-52" ambient="1.15"/>
  <level Name="theatre" music="meltemi" sky="#3a72c4" horizon="#ffd9a8" ground="#c09a78" fog="1500"
    sun="3.4" sun_color="#ffcf94" sun_height="24" sun_heading="-58" ambient="1"/>
  <level Name="citadel" music="meltemi" sky="#33397a" horizon="#f79a6e" ground="#6a5a78" fog="1300" fog_color="#d98a7c"
    sun="3.2" sun_color="#ffa870" sun_height="13" sun_heading="-75" ambient="1.2"/>
</game>
