"""Every feature through every interface that offers it. Each interface's module has its rows, by work."""
