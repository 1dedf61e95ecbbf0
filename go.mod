module github.com/runctx/runctx

go 1.26.8
