<annotation verified="yes">
	<filename>old name.jpg</filename>
	<size><width>64</width><height>48</height><depth>3</depth></size>
	<object>
		<name> ball </name>
		<truncated>0.25</truncated>
		<difficult></difficult>
		<part>
			<name>seam</name>
			<bndbox><xmin>12</xmin><ymin>12</ymin><xmax>14</xmax><ymax>14</ymax></bndbox>
		</part>
		<bndbox><xmin>9</xmin><xmax>24.5</xmax><ymin>0</ymin><ymax>36</ymax></bndbox>
	</object>
	<object>
		<name>cone &amp; flag</name>
		<difficult>1</difficult>
		<bndbox><xmin>1</xmin><ymin>1</ymin><xmax>64</xmax><ymax>48</ymax></bndbox>
	</object>
	<object><name>ball</name></object>
</annotation>
