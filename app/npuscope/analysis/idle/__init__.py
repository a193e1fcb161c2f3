"""Every idle gap of the device, and why. docs/definitions.md gives the rules."""
