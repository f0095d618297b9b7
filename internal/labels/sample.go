package labels

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"strconv"

	"github.com/gleaner-project/gleaner/internal/pqueue"
	"github.com/gleaner-project/gleaner/schemas"
)

// sample keeps the newest copies of the pages whose keys hash lowest. Every page has the same chance, however often
// it was fetched and in whatever order it is offered.
type sample struct {
	size  int
	seed  string
	pages map[string]*schemas.Page
	// draws has the highest on top, which is the next to go.
	draws *pqueue.Queue[draw]
}

type draw struct {
	number uint64
	key    string
}

func newSample(size int, seed int64) *sample {
	return &sample{
		size: size, seed: strconv.FormatInt(seed, 10), pages: map[string]*schemas.Page{},
		draws: pqueue.New(func(a, b draw) int { return cmp.Compare(b.number, a.number) }),
	}
}

func (s *sample) offer(key string, page *schemas.Page) {
	if kept := s.pages[key]; kept != nil {
		if newer(page, kept) {
			s.pages[key] = page
		}
		return
	}
	s.pages[key] = page
	s.draws.Push(draw{hash("gleaner-pool " + s.seed + " " + key), key})
	if len(s.pages) > s.size {
		delete(s.pages, s.draws.Pop().key)
	}
}

const bodySetBits = 1 << 27

// bodySet is a Bloom filter of 16 MiB. It never forgets a body. With three million in it, it mistakes one other
// body in twenty thousand for one of them.
type bodySet struct{ bits [bodySetBits / 8]byte }

func (s *bodySet) add(body []byte) {
	for _, bit := range bitsOf(body) {
		s.bits[bit/8] |= 1 << (bit % 8)
	}
}

func (s *bodySet) has(body []byte) bool {
	for _, bit := range bitsOf(body) {
		if s.bits[bit/8]&(1<<(bit%8)) == 0 {
			return false
		}
	}
	return true
}

func bitsOf(body []byte) (bits [4]uint32) {
	sum := sha256.Sum256(body)
	for i := range bits {
		bits[i] = binary.LittleEndian.Uint32(sum[4*i:]) % bodySetBits
	}
	return bits
}
