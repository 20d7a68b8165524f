<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="rock" tilewidth="16" tileheight="16" tilecount="3" columns="3">
 <image source="absent.png" width="48" height="16"/>
 <tile id="0"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="1"><objectgroup><object id="1" x="0" y="16"><polygon points="0,0 16,0 16,-16"/></object></objectgroup></tile>
</tileset>
