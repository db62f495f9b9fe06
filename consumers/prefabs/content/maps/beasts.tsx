<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="beasts" tilewidth="16" tileheight="24" tilecount="1" columns="1" objectalignment="bottom">
 <image source="beasts.png" width="16" height="24"/>
 <tile id="0" type="wolf_v0">
  <properties>
   <property name="Skin" value="brown"/>
  </properties>
 </tile>
</tileset>
