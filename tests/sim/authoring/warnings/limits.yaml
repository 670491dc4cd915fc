format: 1
limits: {units: 1, statuses: 8, timelines: 7}
#                            ^ this limit isn't held
