package terrain

// CellAt returns the corner of lowest x and z of the cell nearest to a place, and its heights along that side and the
// other, from lower x to higher.
func (f *Field) CellAt(x, z float32) (cornerX, cornerZ float32, near, far *[2]float32) {
	column, row := f.column(x), f.row(z)
	heights, u, v := &f.tileOf(column, row).heights, column&tileMask, row&tileMask
	return f.X(column), f.Z(row), (*[2]float32)(heights[v][u:]), (*[2]float32)(heights[v+1][u:])
}
