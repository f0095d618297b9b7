package chdb

import "os"

// FindLibrary returns the libchdb.so that Start would load if its Config named none.
func FindLibrary() (string, error) {
	executable, err := os.Executable()
	if err != nil {
		return "", err
	}
	return findLibrary(Config{}, executable)
}
