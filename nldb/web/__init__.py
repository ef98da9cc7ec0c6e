"""The JSON API and the web page that `nldb serve` offers."""
