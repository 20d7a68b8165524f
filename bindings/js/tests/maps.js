// A Tiled map that refers to a tileset in another folder, as the text of each file.

export const CAVE = {
  "maps/cave.tmx": `<map orientation="orthogonal" width="4" height="2" tilewidth="16" tileheight="16">
    <tileset firstgid="1" source="../roché.tsx"/>
    <layer name="Sol é" width="4" height="2"><data encoding="csv">0,0,0,0,1,1,1,1</data></layer>
  </map>`,
  "roché.tsx": `<tileset name="rock" tilewidth="16" tileheight="16" tilecount="1" columns="1">
    <tile id="0"><properties><property name="solid" type="bool" value="true"/></properties></tile>
  </tileset>`,
};
