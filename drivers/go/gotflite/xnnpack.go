//go:build xnnpack

package main

import (
	"github.com/mattn/go-tflite/delegates"
	"github.com/mattn/go-tflite/delegates/xnnpack"
)

func init() {
	newXNNPACK = func(threads int32) delegates.Delegater {
		return xnnpack.New(xnnpack.DelegateOptions{NumThreads: threads})
	}
}
