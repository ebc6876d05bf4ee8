package journal

import "github.com/wayfare/wayfare/journal/internal/database"

func (a *audit) readSupply(row database.Scanner) error {
	var goods string
	var count int64
	err := row.Scan(&goods, &count)
	a.supply[goods] += count
	return err
}

// checkStacks proves that there are as many of each kind of goods as were created and not consumed.
func (a *audit) checkStacks() {
	held := Supply{}
	for key, stack := range a.stacks {
		if row := a.rows[key]; row.kind != Item || row.destroyed {
			flag(a, key, Unbalanced, "it has a count of %d, but is not an item that exists", stack.count)
		}
		held[stack.goods] += stack.count
	}
	for _, counts := range []Supply{held, a.supply} {
		for goods := range counts {
			if held[goods] != a.supply[goods] {
				flag(a, goods, Unbalanced, "its stacks hold %d, but receipts account for %d", held[goods], a.supply[goods])
			}
		}
	}
}
