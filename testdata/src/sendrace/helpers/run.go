package main

func apart(task func()) {
	go func() { guarded(task) }()
}

func guarded(task func()) {
	defer func() { _ = recover() }()
	task()
}
