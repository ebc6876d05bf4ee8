package sim

// NameIn returns the name in a traveler's record, or "" if that cannot be read.
func NameIn(record []byte) string {
	n := NewEntities()
	read, err := n.readRecords([][]byte{record})
	if err != nil || !n.Travelers.Has(read[0]) {
		return ""
	}
	return n.Travelers.Get(read[0]).Name
}
