package protocol

// Once sent to a client, a thing waits for some turns before it is sent again: the
// farther from their traveler, the more. A snapshot's stride is the turns that it
// takes, which is as many as the client's budget allows. So whatever waits gains on
// the rest, and near things get the greater share at any budget.
const (
	// NearDistance, in metres, is how far things go in every snapshot, whatever the stride.
	NearDistance = 10
	// MaxStride sends things 30 times a second within 20 m, and 15 times beyond.
	MaxStride = 8
	// MaxWait is the wait from 32 m on. Things at any distance are sent in the end.
	MaxWait = 13

	metresPerTurn = 2.5
	// strideGain is the share of a change of stride that is followed with each snapshot.
	strideGain = 0.05
)

// Wait returns the turns that a thing at a distance waits.
func Wait(distance float32) float32 { return min(MaxWait, distance/metresPerTurn) }

// MeanStride returns a mean stride after one more snapshot.
func MeanStride(mean float32, stride uint8) float32 { return mean + (float32(stride)-mean)*strideGain }

// Lag returns about how many more ticks lie between the updates of a thing at
// a distance than between those of a near one, at a mean stride.
func Lag(distance, stride float32) float32 {
	const leastStride = 0.5
	return TicksPerDatagram * max(0, Wait(distance)/max(stride, leastStride)-0.5) * min(1, distance/NearDistance)
}
