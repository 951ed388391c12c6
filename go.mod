module nofil

go 1.26.8

require (
	github.com/crillab/gophersat v1.4.0
	github.com/go-air/gini v1.0.4
	golang.org/x/text v0.45.0
	gonum.org/v1/gonum v0.18.0
)
